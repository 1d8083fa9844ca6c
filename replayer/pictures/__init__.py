"""A picture of each hour, drawn by the server so that a page of many needs no WebGL."""
