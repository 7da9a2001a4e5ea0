"""Each server has leaderboards, champions and rulings on who may compete."""
