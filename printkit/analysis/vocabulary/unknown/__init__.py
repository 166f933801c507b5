"""What stands where a term would, and is none."""
