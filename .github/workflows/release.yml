name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: debian:12
    env:
      MAINTAINER: ${{ vars.MAINTAINER }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the packages
        run: scripts/package dist ${MAINTAINER:+"-DDOCTOR_MAINTAINER=$MAINTAINER"}
      - name: Check them, and that the tag is their version
        run: |
          test "v$(dpkg-deb --field dist/*.deb Version)" = "$GITHUB_REF_NAME"
          apt-get install -y --no-install-recommends lintian pocl-opencl-icd ocl-icd-libopencl1 ./dist/*.deb
          lintian dist/*.deb
          doctor --level quick
          tar -xf dist/*.tar.gz -C /opt --strip-components=1
          /opt/bin/doctor --level quick
      - name: Build the archive for Windows
        run: |
          scripts/windows
          cp build-windows/*.zip dist
          (cd dist && sha256sum -- *.zip >>SHA256SUMS)
      - name: Add the source of the LGPL libraries that the tarball links
        run: |
          sed -i 's/^Types: deb$/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources
          apt-get update
          for package in libdw-dev nettle-dev; do
            source=$(dpkg-query -W -f "\${source:Package}=\${source:Version}" "$package")
            folder=${source%=*}-source
            mkdir "$folder"
            (cd "$folder" && apt-get source --download-only "$source")
            tar -cf "dist/$folder.tar" "$folder"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            dist/*.deb
            dist/*.tar*
            dist/*.zip
            dist/SHA256SUMS

  publish:
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
