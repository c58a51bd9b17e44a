"""Systems for the copies that repeat and scatter make."""
