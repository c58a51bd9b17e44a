out vec4 color;

void main() {
    color = vec4(0.004, 0.005, 0.008, 1.0) * 0.86;
}
