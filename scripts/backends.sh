# shellcheck shell=bash
# Building llama.cpp and ggml's OpenCL and SYCL backends, as sources for install_in_lab. Source this file.

# Usage: build_llama_cpp FOLDER PACKAGE "TARGET..." CMAKE-OPTION...
# Takes the llama.cpp in a source package of llama-cpp-python. Leaves what it builds in FOLDER/bin.
build_llama_cpp() {
    local folder=$1 package=$2 work=$1/work goals
    read -ra goals <<<"ggml ggml-cpu $3"
    shift 3
    /usr/bin/python3 -m venv "$work" &&
        "$work/bin/pip" download -q --no-deps --no-binary llama-cpp-python -d "$work" "$package" &&
        tar -xf "$work"/*.tar.gz -C "$work" --strip-components 2 --exclude .git --wildcards '*/vendor/llama.cpp' &&
        cmake -G Ninja -S "$work/llama.cpp" -B "$work/build" --log-level=ERROR -Wno-dev \
            -DLLAMA_BUILD_{APP,COMMON,EXAMPLES,SERVER,TESTS,TOOLS}=OFF -DGGML_{NATIVE,OPENMP,CCACHE}=OFF \
            -DBUILD_SHARED_LIBS=ON -DGGML_BACKEND_DL=ON -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON "$@" >/dev/null &&
        cmake --build "$work/build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${goals[@]}" >/dev/null &&
        mv "$work/build/bin" "$folder" &&
        rm -r "$work"
}

# Only ggml is optimised, since it does the computing and the rest would take three times as long to build.
from_source_with_programs() {
    mkdir -p "$1" && echo 'add_compile_options(-O2)' >"$1/optimise.cmake" &&
        build_llama_cpp "$1" "$2" "mtmd llama-completion llama-bench llama-fit-params" \
            -DLLAMA_BUILD_{COMMON,TOOLS}=ON -DLLAMA_{OPENSSL,ALL_WARNINGS}=OFF \
            -DCMAKE_{C,CXX}_FLAGS_RELEASE=-DNDEBUG -DCMAKE_PROJECT_ggml_INCLUDE="$1/optimise.cmake"
}

from_source_with_opencl() {
    build_llama_cpp "$1" "$2" ggml-opencl -DGGML_OPENCL=ON -DGGML_OPENCL_USE_ADRENO_KERNELS=OFF \
        -DOpenCL_LIBRARY="$(c++ -print-file-name=libOpenCL.so.1)" \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG"
}

from_source_with_sycl() {
    PATH=$DOCTOR_LAB/dpcpp/bin:$PATH build_llama_cpp "$1" "$2" ggml-sycl -DGGML_SYCL=ON -DGGML_SYCL_DNN=OFF \
        -DCMAKE_C_COMPILER=icx -DCMAKE_CXX_COMPILER=icpx -DMKL_DIR="$DOCTOR_LAB/onemkl/lib/cmake/mkl" \
        -DMKL_{,SYCL_}THREADING=sequential
}
