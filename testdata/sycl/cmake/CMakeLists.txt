# The smallest CMake project that builds a SYCL program. Configure it with -DCMAKE_CXX_COMPILER=icpx.
cmake_minimum_required(VERSION 3.20)
project(int_index LANGUAGES CXX)

add_executable(int_index ../int_index.cpp)
target_compile_features(int_index PRIVATE cxx_std_17)
target_compile_options(int_index PRIVATE -fsycl)
target_link_options(int_index PRIVATE -fsycl)
