# It has no fields, so there is nothing to edit.
