if(TARGET halfscalar_provider)
  add_executable(ways_in_bench main.cpp override.cpp provider.cpp rust.cpp)
  target_link_libraries(ways_in_bench PRIVATE
    halfscalar::compiled OpenSSL::Crypto PkgConfig::sodium PkgConfig::secp256k1 ${CMAKE_DL_LIBS})
  add_dependencies(ways_in_bench halfscalar_c_static halfscalar_override halfscalar_provider)
endif()
