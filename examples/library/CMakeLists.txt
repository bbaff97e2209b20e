# A project of its own, which uses an installed libscorch.
cmake_minimum_required(VERSION 3.18)
project(function_cost C)

find_package(scorch 0.1 REQUIRED)

add_executable(function_cost function_cost.c)
target_link_libraries(function_cost PRIVATE scorch::scorch)

add_executable(function_cost_static function_cost.c)
target_link_libraries(function_cost_static PRIVATE scorch::scorch_static)
