// The voxels' light at a point of a surface. render/props/light_volume.py fills both textures.
#include "frame.glsl"

// By cell: sky light, block light, whether it is open, and its walls. It wraps along x and z.
uniform sampler3D light_volume;
// Which cell owns each point of a cell that a wall cuts, as voxel/walls describes it.
uniform usamplerBuffer wall_owners;

const int VOLUME_CHUNKS = LIGHT_VOLUME / 16;
// Enough to leave the point that the surface runs through, whichever way it faces.
const float OFF_SURFACE = 0.9 / float(WALL_POINTS);
// Nothing lies between a surface and the eye, so a step that way leaves a corner on the right side of its walls.
const float TOWARDS_EYE = 0.35, FURTHER_TOWARDS_EYE = 1.2;

vec4 cell_texel(ivec3 cell) {
    return texelFetch(light_volume, ivec3(cell.xz & (LIGHT_VOLUME - 1), clamp(cell.y, 0, LIGHT_VOLUME - 1)), 0);
}

uint wall_word(int start, int index) {
    uvec4 record = texelFetch(wall_owners, start + (index >> 2));
    uvec2 pair = (index & 2) == 0 ? record.xy : record.zw;
    return (index & 1) == 0 ? pair.x : pair.y;
}

// The cell whose light a place has.
ivec3 owner_of(vec3 place) {
    ivec3 point = ivec3(floor(place * float(WALL_POINTS))), cell = point >> 3, fine = point & 7;
    ivec2 slot = cell.xz >> 4 & (VOLUME_CHUNKS - 1);
    // Where its cells' brick numbers start, where its bricks start, and the heights that the numbers cover.
    ivec4 chunk = ivec4(texelFetch(wall_owners, slot.y * VOLUME_CHUNKS + slot.x));
    if (cell.y < chunk.z || cell.y >= chunk.w) {
        return cell;
    }
    int brick = int(wall_word(chunk.x, (cell.y - chunk.z) << 8 | (cell.z & 15) << 4 | cell.x & 15));
    int index = brick << 9 | fine.y << 6 | fine.z << 3 | fine.x;
    int code = int(wall_word(chunk.y, index >> 2) >> 8 * (index & 3) & 255u);
    return cell + ivec3(code, code / (OWNER_SPAN * OWNER_SPAN), code / OWNER_SPAN) % OWNER_SPAN - OWNER_SPAN / 2;
}

// The cell whose light a surface has.
ivec3 owner_before(vec3 position, vec3 facing) {
    float range = length(position), steps = TOWARDS_EYE;
    ivec3 owner;
    for (int left = 2; left > 0; left--) {
        vec3 moved = position * -min(steps / range, 1.0);
        vec3 probe = in_world(position + moved + facing * max(OFF_SURFACE - dot(moved, facing), 0.0));
        owner = owner_of(probe);
        vec3 found = cell_texel(owner).xyz;
        // Under a low floor, the owner is the ground itself.
        owner = found.z > 0.0 ? owner : ivec3(floor(probe));
        // With no light at all, the probe may have grazed the inside of something solid.
        left = found.xy == vec2(0.0) && found.z > 0.0 ? left : 0;
        steps = FURTHER_TOWARDS_EYE;
    }
    return owner;
}

// 1 if light passes between two neighbouring cells. Each keeps the walls on its high sides, a bit for each axis.
float passes(vec4 from, vec4 to, bool rising, int bit) {
    return (int((rising ? from.w : to.w) * 15.0 + 0.5) & bit) == 0 ? to.z : 0.0;
}

// Blends those of the eight cells around a place that light can reach from the owner.
vec2 light_beside_walls(vec3 place, ivec3 owner) {
    vec3 offset = place - vec3(owner) - 0.5, far = min(abs(offset), 0.98), near = 1.0 - far;
    bvec3 up = greaterThanEqual(offset, vec3(0.0));
    ivec3 to = ivec3(up) * 2 - 1;
    vec4 own = cell_texel(owner), xyz = cell_texel(owner + to);
    vec4 x = cell_texel(owner + to * ivec3(1, 0, 0)), yz = cell_texel(owner + to * ivec3(0, 1, 1));
    vec4 y = cell_texel(owner + to * ivec3(0, 1, 0)), xz = cell_texel(owner + to * ivec3(1, 0, 1));
    vec4 z = cell_texel(owner + to * ivec3(0, 0, 1)), xy = cell_texel(owner + to * ivec3(1, 1, 0));
    float has_x = passes(own, x, up.x, 1), has_y = passes(own, y, up.y, 2), has_z = passes(own, z, up.z, 4);
    float has_xy = max(has_x * passes(x, xy, up.y, 2), has_y * passes(y, xy, up.x, 1));
    float has_xz = max(has_x * passes(x, xz, up.z, 4), has_z * passes(z, xz, up.x, 1));
    float has_yz = max(has_y * passes(y, yz, up.z, 4), has_z * passes(z, yz, up.y, 2));
    float has_xyz = max(has_xy * passes(xy, xyz, up.z, 4), has_xz * passes(xz, xyz, up.y, 2));
    has_xyz = max(has_xyz, has_yz * passes(yz, xyz, up.x, 1));
    vec3 sum = ((own.xyz * near.x + x.xyz * has_x * far.x) * near.y + (y.xyz * has_y * near.x + xy.xyz * has_xy * far.x) * far.y) * near.z;
    sum += ((z.xyz * has_z * near.x + xz.xyz * has_xz * far.x) * near.y + (yz.xyz * has_yz * near.x + xyz.xyz * has_xyz * far.x) * far.y) * far.z;
    return sum.xy / max(sum.z, 1e-6);
}

// Sky and block light. facing is the surface's true normal, on the eye's side. beyond is used outside the volume.
vec2 voxel_light(vec3 position, vec3 normal, vec3 facing, vec2 beyond) {
    vec3 place = in_world(position + normal * 0.48);
    vec4 found = textureLod(light_volume, place.xzy / float(LIGHT_VOLUME), 0.0);
    // Solid cells hold no light and are left out of the average, or the ground would darken what stands on it.
    vec2 levels = found.z > 0.004 ? found.xy / found.z : vec2(0.0);
    if (found.w > 0.0) {
        levels = light_beside_walls(place, owner_before(position, facing));
    }
    float outside = smoothstep(LIGHT_VOLUME_REACH - 16.0, LIGHT_VOLUME_REACH, max(abs(position.x), abs(position.z)));
    return mix(levels, beyond, place.y < 0.0 || place.y > float(LIGHT_VOLUME) ? 1.0 : outside);
}
