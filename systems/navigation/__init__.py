"""The systems that walk and animate agents."""
