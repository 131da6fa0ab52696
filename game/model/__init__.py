"""All that the app knows and does, with no window. Input changes it and views draw it."""
