"""These tests read compiled HLO, so the time to optimise the machine code behind it is saved."""
import os

os.environ.setdefault(
    "XLA_FLAGS", "--xla_backend_optimization_level=0 --xla_llvm_disable_expensive_passes=true")
