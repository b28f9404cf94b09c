"""What the browser may ask. Each message is `{"do": name, …arguments}`."""
