package wholefile

// Move gives a finished file another name, in place of any file that has it.
func Move(from, to string) error { return Draft{Path: from, final: to}.Publish() }
