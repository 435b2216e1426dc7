"""What games of two dice and an ability share: moves, bands, advantage and Conditions."""
