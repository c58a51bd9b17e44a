"""The models of examples/quest, built with the tools in scripts/demo/."""
