"""The calibrated vote: weigh each unit by how likely a person is to put it in a summary, and cover the most weight."""
