"""What people's saved games teach."""
