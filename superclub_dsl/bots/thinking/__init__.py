"""The bots that look ahead. They are in the native subset, and see the game only through `senses`."""
