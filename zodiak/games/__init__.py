"""The games. Each folder holds one rule text's rules, calculators and examples, and registers itself."""
