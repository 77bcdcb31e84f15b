"""Small pieces that every layer uses: the wire's JSON, text, schemas and language."""
