// Takes a plugin's linear colour through the same haze, edge fade and tone map as the world.
#undef main

void main() {
    pass_main();
    vec3 lit = max(color.rgb, 0.0);
    float alpha = clamp(color.a, 0.0, 1.0), edge_opacity = 1.0;
    vec4 haze = vec4(0.0);
#ifdef FOGGED
    vec3 place = pass_unproject(gl_FragCoord.xy / frame.screen.xy, gl_FragCoord.z);
    haze = haze_at(place, 1.0);
    edge_opacity = edge_opacity_at(place);
#endif
#if defined(BLEND_SOLID)
    color = vec4(finish(mix(lit, haze.rgb, haze.a)), 1.0) * edge_opacity;
#elif defined(BLEND_ALPHA)
    color = vec4(finish(mix(lit, haze.rgb, haze.a)), 1.0) * alpha * edge_opacity;
#else
    color = vec4(finish(lit * (1.0 - haze.a)) * alpha * edge_opacity, 0.0);
#endif
}
