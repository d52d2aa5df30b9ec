"""Makes C++ and the manual's tables from protocol/wire.schema.json. docs/development.md lists its keywords."""
