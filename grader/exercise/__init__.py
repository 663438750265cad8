"""From YAML to a typed, checked Exercise; and courses of them."""
