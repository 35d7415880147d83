"""The keyless model: SmolLM2 on the CPU, answering decisions and completions."""
