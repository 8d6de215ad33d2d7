"""The learnt checker: an edit tagger points at errors, and the masked LM gives a second opinion."""
