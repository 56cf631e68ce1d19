"""The pages that anyone can see, one module each."""
