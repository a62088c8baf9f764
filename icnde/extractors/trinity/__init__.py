"""Trinity (Sleiman and Corchuelo, 2014): a template is the tokens that all its pages share."""
