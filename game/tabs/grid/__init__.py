"""The Grid tab: generators and drawing tools."""
