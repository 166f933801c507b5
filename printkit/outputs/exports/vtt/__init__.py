"""A game file for VirtualTabletop.io."""
