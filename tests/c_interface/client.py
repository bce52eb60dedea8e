"""Calls the library from Python, beside another LLVM, and prints the results as JSON.

client.py LIBRARY MODULE [before|after OTHER_LLVM]
"""

import ctypes
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path

TEXTS = ["code", "message", "help", "file", "directory"]


class DisanWarning(ctypes.Structure):
    _fields_ = [(name, c_char_p) for name in TEXTS] + [("line", c_uint32), ("column", c_uint32)]


class Result(ctypes.Structure):
    _fields_ = [
        ("status", c_int),
        ("output", c_void_p),
        ("output_size", c_size_t),
        ("error", c_char_p),
        ("warnings", POINTER(DisanWarning)),
        ("warning_count", c_size_t),
        ("log", c_char_p),
    ]


def describe(warning: DisanWarning) -> dict[str, object]:
    texts = {name: getattr(warning, name) and getattr(warning, name).decode() for name in TEXTS}
    return {**texts, "line": warning.line, "column": warning.column}


def call(disan: ctypes.CDLL, job: str, module: bytes) -> dict[str, object]:
    function = getattr(disan, job)
    function.argtypes, function.restype = [c_char_p, c_size_t, POINTER(c_char_p), c_size_t], POINTER(Result)
    result = function(module, len(module), None, 0).contents
    assert result.status == 0, result.error
    output = ctypes.string_at(result.output, result.output_size)
    warnings = [describe(warning) for warning in result.warnings[: result.warning_count]]
    disan.disan_result_free(ctypes.byref(result))
    return {"output": list(output), "warnings": warnings}


def use_other(path: str) -> None:
    """That LLVM must still strip debug info that has no version, which disan switches off in its own."""
    llvm = ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
    llvm.LLVMContextCreate.restype = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy.restype = c_void_p
    llvm.LLVMPrintModuleToString.restype = c_char_p
    text = b"!llvm.dbg.cu = !{}\n@kept = global i32 0"
    buffer = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(text, c_size_t(len(text)), b"other")
    context, module, message = c_void_p(llvm.LLVMContextCreate()), c_void_p(), c_char_p()
    stay_silent = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)(lambda *_: None)
    llvm.LLVMContextSetDiagnosticHandler(context, stay_silent, None)
    failed = llvm.LLVMParseIRInContext(context, c_void_p(buffer), ctypes.byref(module), ctypes.byref(message))
    assert not failed, message.value
    printed = llvm.LLVMPrintModuleToString(module)
    assert b"@kept" in printed and b"llvm.dbg.cu" not in printed, printed


def main(library: str, path: str, order: str = "", other: str = "") -> None:
    module = Path(path).read_bytes()
    if order == "before":
        use_other(other)
    disan = ctypes.CDLL(library, ctypes.RTLD_GLOBAL)
    jobs = ["disan_convert", "disan_sanitize"]
    first = [call(disan, job, module) for job in jobs]
    if order:
        use_other(other)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: call(disan, job, module), jobs * 4)) == first * 4
    disan.disan_version.restype = disan.disan_llvm_version.restype = c_char_p
    version = f"disan {disan.disan_version().decode()} (LLVM {disan.disan_llvm_version().decode()})"
    print(json.dumps({"version": version, "convert": first[0], "sanitize": first[1]}))


main(*sys.argv[1:])
