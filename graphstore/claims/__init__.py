"""What sentences claim: quantities, days and causes, lined up into updates and disputes."""
