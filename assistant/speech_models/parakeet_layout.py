"""The sizes that the built model and the code that runs it agree on."""

BANDS, WIDTH = 128, 640
FRAME_SECONDS = 0.08
# In whole numbers the model gets worse past twenty seconds, so longer talk is cut at its pauses.
MOST_FRAMES = 272
