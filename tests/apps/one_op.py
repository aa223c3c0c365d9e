"""Runs one op on ggml's first GPU, with nothing of doctor's.

Usage: one_op.py FOLDER matmul ROWS | one_op.py FOLDER group_norm SIDE
The inputs are such that every result is 1 or -1. It prints how many are not.
"""

import ctypes
import sys
from ctypes import c_bool, c_float, c_int64, c_size_t, c_void_p

F32, Q4_0, GPU = 0, 2, 1
LENGTH, GROUPS = 256, 32


class Parameters(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("memory", c_void_p), ("no_alloc", c_bool)]


folder, op, size = sys.argv[1], sys.argv[2], int(sys.argv[3])
library = ctypes.CDLL(f"{folder}/libggml.so")


def ggml(name, *arguments):
    function = getattr(library, f"ggml_{name}")
    function.restype = c_void_p
    return c_void_p(function(*(c_int64(a) if isinstance(a, int) else a for a in arguments)))


def fill(tensor, kind, pair):
    count, length = ggml("nelements", tensor).value, ggml("nbytes", tensor).value
    values, stored = (c_float * count)(*pair * (count // 2)), ctypes.create_string_buffer(length)
    ggml("quantize_chunk", kind, values, stored, 0, 1, count, None)
    ggml("backend_tensor_set", tensor, stored, 0, length)


ggml("backend_load_all_from_path", folder.encode())
backend = ggml("backend_init_by_type", GPU, None)
context = ggml("init", Parameters(1 << 20, None, True))
if op == "matmul":
    weights = ggml("new_tensor_2d", context, Q4_0, LENGTH, size)
    column = ggml("new_tensor_1d", context, F32, LENGTH)
    inputs = [(weights, Q4_0, [1, 1]), (column, F32, [1 / LENGTH, 1 / LENGTH])]
    result = ggml("mul_mat", context, weights, column)
else:
    image = ggml("new_tensor_3d", context, F32, size, size, GROUPS)
    inputs = [(image, F32, [1, 3])]
    result = ggml("group_norm", context, image, GROUPS, c_float(1e-6))
graph = ggml("new_graph", context)
ggml("build_forward_expand", graph, result)
ggml("backend_alloc_ctx_tensors", context, backend)
for operand in inputs:
    fill(*operand)
ggml("backend_graph_compute", backend, graph)
results = (c_float * ggml("nelements", result).value)()
ggml("backend_tensor_get", result, results, 0, ctypes.sizeof(results))
print(sum(not abs(abs(value) - 1) < 0.01 for value in results), "wrong")
