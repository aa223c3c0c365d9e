# shellcheck shell=bash
# Installing what the other scripts need. Source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "error: $*"
    exit 2
}

# Prints debian, fedora, arch or unknown.
distribution_family() {
    local name
    # shellcheck source=/dev/null
    for name in $(. /etc/os-release 2>/dev/null && echo "${ID:-} ${ID_LIKE:-}"); do
        case $name in
        debian | ubuntu) echo debian && return ;;
        fedora | rhel) echo fedora && return ;;
        arch) echo arch && return ;;
        esac
    done
    echo unknown
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "this needs root, and there is no sudo. As root, run: $*"
    fi
}

is_installed() {
    case $(distribution_family) in
    debian) dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    fedora) rpm -q --whatprovides "$1" >/dev/null 2>&1 ;;
    arch) pacman -T "$1" >/dev/null 2>&1 ;;
    esac
}

refresh_apt_once() {
    [ -z "${apt_is_fresh:-}" ] || return 0
    say "Refreshing the package lists."
    as_root apt-get update -qq >&2 || say "Some package lists could not be refreshed; going on."
    apt_is_fresh=1
}

is_offered() {
    is_installed "$1" && return
    [ "$(distribution_family)" = debian ] || return 0
    refresh_apt_once
    LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [^(]' >/dev/null
}

# Standard output stays clean for doctor's report.
install_packages() {
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing: ${missing[*]}"
    case $(distribution_family) in
    debian)
        refresh_apt_once
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}"
        ;;
    fedora) as_root dnf install -y --setopt=install_weak_deps=False "${missing[@]}" ;;
    arch) as_root pacman -S --needed --noconfirm "${missing[@]}" ;;
    esac >&2 || die "could not install: ${missing[*]}"
}

# Adds those of the arguments that the distribution has to the array `wanted`.
want_if_offered() {
    local package
    for package; do
        if is_offered "$package"; then
            wanted+=("$package")
        else
            say "This distribution has no $package; going on without it."
        fi
    done
}

# Level Zero needs its headers and a clang and llvm-spirv of one release. The oldest release is
# taken, since its SPIR-V suits the most drivers.
want_debian_level_zero() {
    local release test
    for test in is_installed is_offered; do
        for release in {15..24} 14; do
            if $test "llvm-spirv-$release" && is_offered "clang-$release" && is_offered libze-dev; then
                wanted+=(libze-dev "clang-$release" "llvm-spirv-$release")
                return
            fi
        done
    done
    say "This distribution lacks libze-dev or llvm-spirv: building without Level Zero."
    cmake_options+=(-DDOCTOR_LEVEL_ZERO=OFF)
}

# LLVM's libunwind-N-dev, which libc++ needs, conflicts with the libunwind that doctor uses. Rather than
# remove it, the package is unpacked beside the build.
want_debian_libunwind() {
    local folder=$root/build/libunwind
    if ! dpkg-query -W -f '${Status}\n' 'libunwind-*-dev' 2>/dev/null | grep 'ok installed' >/dev/null; then
        wanted+=(libunwind-dev)
        return
    fi
    if [ ! -d "$folder/usr" ]; then
        say "Unpacking libunwind-dev into $folder, since LLVM's libunwind is installed."
        refresh_apt_once
        mkdir -p "$folder"
        (cd "$folder" && apt-get download -qq libunwind-dev && dpkg -x libunwind-dev_*.deb .) >&2 ||
            die "could not fetch libunwind-dev"
    fi
    cmake_options+=("-DCMAKE_PREFIX_PATH=$folder/usr")
}

# Starts the arrays `wanted` and `cmake_options`.
want_build_packages() {
    wanted=()
    cmake_options=(-DDOCTOR_LEVEL_ZERO=ON)
    case $(distribution_family) in
    debian)
        wanted=(gcc g++ make cmake libjansson-dev libdw-dev liblzma-dev zlib1g-dev libzstd-dev
            opencl-c-headers libvulkan-dev glslang-tools)
        want_debian_libunwind
        want_debian_level_zero
        ;;
    fedora)
        wanted=(gcc gcc-c++ libstdc++-static make cmake jansson-devel elfutils-devel
            libunwind-devel xz-devel zlib-devel libzstd-devel opencl-headers oneapi-level-zero-devel clang
            spirv-llvm-translator-tools vulkan-headers glslang)
        ;;
    arch)
        wanted=(gcc make cmake jansson libelf libunwind xz zlib zstd opencl-headers level-zero-headers
            clang spirv-llvm-translator vulkan-headers glslang)
        ;;
    *) say "Unknown distribution: installing nothing. docs/building.md lists what is needed." ;;
    esac
}

want_pocl() {
    case $(distribution_family) in
    debian) wanted+=(pocl-opencl-icd) ;;
    fedora | arch) wanted+=(pocl) ;;
    esac
    want_opencl_loader
}

# Either of the two loaders will do, and their packages conflict.
want_opencl_loader() {
    case $(distribution_family) in
    debian) is_installed nvidia-libopencl1 || wanted+=(ocl-icd-libopencl1) ;;
    fedora) is_installed OpenCL-ICD-Loader || wanted+=(ocl-icd) ;;
    arch) wanted+=(opencl-icd-loader) ;;
    esac
}

# A display controller from Intel, AMD or NVIDIA, or WSL's GPU. A server's or a virtual machine's
# display chip comes from other makers.
has_gpu() {
    local device
    [ ! -e /dev/dxg ] || return 0
    for device in /sys/bus/pci/devices/*; do
        case $(cat "$device/class" "$device/vendor" 2>/dev/null | tr -d '\n') in
        0x03????0x8086 | 0x03????0x1002 | 0x03????0x10de | 0x1200??0x1002) return 0 ;;
        esac
    done
    return 1
}

# Configures and builds the folder $1 with the options after it, quietly unless that fails.
build_in() {
    local folder=$1 log
    shift
    [ -e "$folder/doctor" ] || say "Building in $folder."
    log=$(cmake -S "$root" -B "$folder" "${cmake_options[@]}" "$@" 2>&1 &&
        cmake --build "$folder" -j "$(nproc)" 2>&1) || die "the build failed:"$'\n'"$log"
}
