"""Questions, exercises, challenges and the answers file. No widgets."""
