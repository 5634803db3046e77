name: Neko
