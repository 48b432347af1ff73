package main

func exampleRows(string) []row { return nil }
