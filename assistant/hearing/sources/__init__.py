"""Where sound comes from: the laptop, the phones, and recordings of them."""
