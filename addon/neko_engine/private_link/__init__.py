"""A port for a Home Assistant on another machine: TLS, with no certificate authority."""
