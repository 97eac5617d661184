//go:build !unix

package main

func keepRunningInBackground() {}
