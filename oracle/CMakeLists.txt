set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)

add_library(nearhit_oracle STATIC)
nearhit_add_folders(nearhit_oracle src)
target_include_directories(nearhit_oracle PUBLIC include)
# Privately, or CGAL's -frounding-math would reach the candidates.
target_link_libraries(nearhit_oracle PUBLIC nearhit_shapes PRIVATE CGAL::CGAL)
