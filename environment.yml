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
  - fast_float
  - fmt
  - geos
  - libhwy
  - libiconv
  - libpng
  - libwebp
  - meshoptimizer
  - nlohmann_json
  - pcre2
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
