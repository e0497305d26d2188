"""Makes the tree's nodes as the parser recognises them."""
