"""The loopback server that both SDKs talk to. It keeps every request and reply."""
