-game = Cave
title = Welcome to { -game }
greeting = { $name } has the <gold>key</gold>
coins = { $count ->
    [0] No coins
    [one] One coin
   *[other] { $count } coins
}
sword = Sword
    .about = Sharp,
        and heavy
