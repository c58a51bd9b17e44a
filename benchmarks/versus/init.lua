-- Holds Luanti's player above the forest, looking 20 degrees down and turning once in each TURN seconds.
local TURN = 6

minetest.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0})
    player:set_pos(minetest.setting_get_pos("static_spawnpoint"))
    player:set_lighting({shadows = {intensity = 0.33}})
end)

minetest.register_globalstep(function()
    for _, player in ipairs(minetest.get_connected_players()) do
        player:set_look_vertical(math.rad(20))
        player:set_look_horizontal(minetest.get_us_time() / 1e6 / TURN % 1 * 2 * math.pi)
    end
end)
