"""Everything particular to English. The rest of the engine sees only `language.English`."""
