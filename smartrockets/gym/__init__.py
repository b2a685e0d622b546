"""Any level as a Gymnasium environment. Importing this registers `smartrockets/Rocket-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note('In a clone of Smart Rockets, install it with: pip install ".[gym]"')
    raise

gymnasium.register(
    "smartrockets/Rocket-v0",
    entry_point="smartrockets.gym.single:RocketEnv",
    vector_entry_point="smartrockets.gym.vector:RocketVectorEnv",
)
