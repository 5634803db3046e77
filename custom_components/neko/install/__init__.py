"""What Neko puts into Home Assistant: a pipeline, blueprints and a card."""
