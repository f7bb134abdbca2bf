"""From teams to graphs."""
