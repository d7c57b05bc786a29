# The peers that collide is timed against. None of them is linked into it.
find_package(nlohmann_json REQUIRED)
find_package(box2d REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PEER_GEOS REQUIRED IMPORTED_TARGET geos)
pkg_check_modules(PEER_CGAL REQUIRED IMPORTED_TARGET gmp mpfr)
pkg_check_modules(PEER_FCL REQUIRED IMPORTED_TARGET fcl qhull_r)

add_custom_target(peers)

# Peers get their best flags, which collide itself may not use.
function(add_peer name)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_compile_options(${name} PRIVATE -O3 -march=native -ffp-contract=fast)
  target_link_libraries(${name} PRIVATE nlohmann_json::nlohmann_json ${ARGN})
  add_dependencies(peers ${name})
endfunction()

add_peer(contacts_peer box2d::box2d)
add_peer(query_peer box2d::box2d)
add_peer(concave_peer PkgConfig::PEER_GEOS)
add_peer(union_peer PkgConfig::PEER_GEOS)
add_peer(reach_peer PkgConfig::PEER_GEOS)
add_peer(partition_peer PkgConfig::PEER_CGAL)
add_peer(solids_peer PkgConfig::PEER_FCL)
