# Every field is part of the identity of a target, so there is nothing to edit.
{}
