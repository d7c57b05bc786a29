# Everything that builds collide and runs its core tests, for systems without apt: see docs/installing.md.
name: collide
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - geos
  - libhwy
  - libpng
  - libwebp
  - nlohmann_json
  - pugixml
  - qhull
  - rapidjson
  - simdjson
  - tbb-devel
  - zlib
  - zstd
  # For the tests.
  - catch2
  - git
  - jq
  - parallel
  - python
