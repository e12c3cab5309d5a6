"""The comparisons of Hellwig (2016): which inputs, and how deep a network, best find sentence ends."""
