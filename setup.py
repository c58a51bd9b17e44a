"""Lists the packages. pyproject.toml has all else, but cannot search folders that are mapped into a package."""

from setuptools import find_packages, setup

MAPPED = ("assets", "components", "shaders", "systems")

mapped = find_packages(include=[*MAPPED, "systems.*"])
setup(packages=[*find_packages(include=["ecsworld", "ecsworld.*"]), *(f"ecsworld.{name}" for name in mapped)])
