"""The views under Device."""
